import { ChangeMessageVisibilityCommand } from "@aws-sdk/client-sqs";
import middy from "@middy/core";
import type { SQSEvent } from "aws-lambda";
import { sqs } from "./environment.js";
import { logFailure, logger } from "./telemetry.js";

/** Lambda logs whatever a handler throws, so the error is swapped for one without a message. */
export const discreet = <Event>() =>
  middy<Event, void>({ timeoutEarlyInMillis: 0 })
    .before(({ context }) => logger.addContext(context))
    .onError((request) => {
      request.error = new Error(logFailure(request.error));
    });

/**
 * Handles a queue's messages, which come one at a time. A failed one comes back after 1, 2, 4
 * and 8 minutes, rather than after the queue's half hour.
 */
export const consumer = <Body>(QueueUrl: string, handle: (body: Body) => Promise<void>) =>
  discreet<SQSEvent>()
    .onError(async ({ event }) => {
      const [{ receiptHandle, attributes }] = event.Records;
      const VisibilityTimeout = 30 * 2 ** Math.min(Number(attributes.ApproximateReceiveCount), 4);
      const input = { QueueUrl, ReceiptHandle: receiptHandle, VisibilityTimeout };
      await sqs.send(new ChangeMessageVisibilityCommand(input)).catch(logFailure);
    })
    .handler(async ({ Records }) => {
      for (const { body } of Records) await handle(JSON.parse(body));
    });
