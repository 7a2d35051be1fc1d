// Stands in for Lambda's runtime: loads a handler from the working folder, and calls it on request.
import { pathToFileURL } from "node:url";

let skew = 0;
const { now } = Date;
Date.now = () => now() + skew;

const [file, name] = process.argv[2].split(".");
const loading = import(pathToFileURL(`${file}.js`).href);
process.on("message", async ({ event, minutesAhead }) => {
  skew = minutesAhead * 60_000;
  const context = { functionName: file, awsRequestId: "request", invokedFunctionArn: "arn" };
  try {
    await (await loading)[name](event, context);
    process.send({});
  } catch (error) {
    process.send({ error: error.stack });
  }
});
