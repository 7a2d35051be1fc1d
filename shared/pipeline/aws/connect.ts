import { S3Client } from "@aws-sdk/client-s3";
import { GetCallerIdentityCommand, STSClient } from "@aws-sdk/client-sts";
import { EmendError, UsageError } from "../../errors.js";
import { bucketName, keys } from "../layout.js";
import type { Storage } from "../ports.js";
import { customerName } from "../settings.js";
import { clientConfig, s3Storage } from "./s3.js";

export interface Address {
  readonly customer: string;
  /** Default: the caller's own. */
  readonly account?: string;
  /** Default: that of the AWS profile or environment. */
  readonly region?: string;
}

/** Finds a customer's bucket, and explains what AWS refuses while `work` uses it. */
export async function withBucket<T>(address: Address, work: (storage: Storage) => Promise<T>) {
  const { customer } = address;
  const invalid = customerName.safeParse(customer).error;
  if (invalid) throw new UsageError("customer", `${invalid.issues[0].message}.`);
  // The SDK is pinned to a release that runs on Node 20, so its notice would only alarm.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  const config = { ...clientConfig, region: address.region };
  const s3 = new S3Client(config);
  const region = await s3.config.region().catch(() => {
    throw new UsageError("region", "Name the stack's region with --region or AWS_REGION.");
  });

  let { account } = address;
  try {
    account ??= (await new STSClient(config).send(new GetCallerIdentityCommand())).Account ?? "";
    const storage = s3Storage(s3, bucketName(customer, account, region), account);
    // A HEAD's refusal has no body, and so can't say that the whole bucket is missing.
    await storage.list(keys.glossary);
    return await work(storage);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const fail = (message: string) => new EmendError("aws", message, { cause: error });
    if (error.name === "NoSuchBucket") {
      throw fail(
        `${customer} has no stack in account ${account} and region ${region}. Check --customer, --account and --region.`,
      );
    }
    if (error.name === "AccessDenied") {
      throw fail(`${error.message}. Ask to be added to the uploaders of ${customer}.`);
    }
    if (/Credentials|Token/.test(error.name)) {
      throw fail(`Sign in to AWS, or set AWS_PROFILE. AWS says: ${error.message}`);
    }
    throw "$metadata" in error
      ? fail(`AWS could not be used: ${error.message || error.name}`)
      : error;
  }
}
