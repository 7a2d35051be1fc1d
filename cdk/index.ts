export { type EmendPipelineProps, readCustomers } from "./customers.js";
export { EmendPipeline } from "./pipeline.js";
export { CustomerStack, type CustomerStackProps } from "./stack.js";
