import { CfnOutput, Fn, Stack } from "aws-cdk-lib";
import type { Construct } from "constructs";
import type { EmendPipelineProps } from "./customers.js";
import { EmendPipeline } from "./pipeline.js";

export interface CustomerStackProps extends EmendPipelineProps {
  /** Default: that of the credentials that deploy it. */
  readonly account?: string;
  /** Default: that of the credentials that deploy it. */
  readonly region?: string;
}

/** The stack `emend-<customer>`, which holds that customer's pipeline and nothing else. */
export class CustomerStack extends Stack {
  readonly pipeline: EmendPipeline;

  constructor(scope: Construct, { account, region, ...props }: CustomerStackProps) {
    super(scope, `emend-${props.customer}`, {
      env: { account, region },
      description: `Emend's post-editing pipeline for ${props.customer}`,
    });
    this.pipeline = new EmendPipeline(this, "Emend", props);
    new CfnOutput(this, "Bucket", { value: this.pipeline.bucket.bucketName });
    new CfnOutput(this, "AlarmTopic", { value: this.pipeline.alarms.topicArn });
  }

  /** Left to CloudFormation, so that synthesis needs no look-up in the account. */
  override get availabilityZones(): string[] {
    return [0, 1].map((index) => Fn.select(index, Fn.getAzs()));
  }
}
