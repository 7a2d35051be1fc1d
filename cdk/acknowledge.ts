import { Validations } from "aws-cdk-lib";
import type { Construct } from "constructs";

/** Says why one of cdk-nag's AwsSolutions rules does not hold for a construct. */
export function acknowledge(construct: Construct, rule: string, reason: string): void {
  Validations.of(construct).acknowledge({ id: `AwsSolutions-${rule}`, reason });
}
