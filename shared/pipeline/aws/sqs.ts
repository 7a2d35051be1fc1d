import {
  GetQueueAttributesCommand,
  SendMessageBatchCommand,
  type SQSClient,
} from "@aws-sdk/client-sqs";
import { inParallel } from "../objects.js";
import type { Queue } from "../ports.js";

const PER_CALL = 10;

export function sqsQueue<Message>(client: SQSClient, QueueUrl: string): Queue<Message> {
  return {
    async send(messages, delay = 0) {
      const calls = Array.from({ length: Math.ceil(messages.length / PER_CALL) }, (_, i) =>
        messages.slice(i * PER_CALL, (i + 1) * PER_CALL),
      );
      await inParallel(calls, async (call) => {
        const Entries = call.map((body, i) => ({
          Id: `${i}`,
          MessageBody: JSON.stringify(body),
          DelaySeconds: delay / 1000,
        }));
        // SQS answers 200 even when it has refused some of the messages.
        const { Failed } = await client.send(new SendMessageBatchCommand({ QueueUrl, Entries }));
        if (Failed?.length) throw Object.assign(new Error("Not sent."), { name: Failed[0].Code });
      });
    },
    async isDrained() {
      const waiting = "ApproximateNumberOfMessages";
      const command = new GetQueueAttributesCommand({ QueueUrl, AttributeNames: [waiting] });
      return (await client.send(command)).Attributes?.[waiting] === "0";
    },
  };
}
