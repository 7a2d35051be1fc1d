import { serving } from "../io/threads.js";
import { learnCorrections } from "./corrections.js";

export type Task = Parameters<typeof learnCorrections>;

export default serving(async () => (task: Task) => learnCorrections(...task));
