import { App, Validations } from "aws-cdk-lib";
import { AwsSolutionsChecks } from "cdk-nag";
import { UsageError } from "../shared/errors.js";
import { CustomerStack, readCustomers } from "./index.js";

const app = new App();
Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
try {
  const path = app.node.tryGetContext("customers") ?? "customers.json";
  for (const customer of readCustomers(path)) new CustomerStack(app, customer);
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  process.exit(2);
}
app.synth();
