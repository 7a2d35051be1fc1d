import { readFileSync } from "node:fs";
import { join } from "node:path";

export const ACCOUNT = "123456789012";
export const REGION = "eu-west-1";

/** A synthesized stack's resources, with the names and ARNs that CloudFormation would fill in. */
export function readStack(outdir, customer) {
  const template = JSON.parse(
    readFileSync(join(outdir, `emend-${customer}.template.json`), "utf8"),
  );
  const pseudo = {
    AccountId: ACCOUNT,
    Region: REGION,
    Partition: "aws",
    URLSuffix: "amazonaws.com",
  };

  function attribute(id, name) {
    if (id.startsWith("AWS::")) return pseudo[id.slice(5)];
    const { Type, Properties = {} } = template.Resources[id] ?? { Type: "AWS::Parameter" };
    const service = Type.split("::")[1].toLowerCase();
    const own = resolve(Properties.BucketName ?? Properties.Name ?? `${customer}-${id}`);
    const arn = (path) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${path}`;
    if (Type === "AWS::S3::Bucket") return name ? `arn:aws:s3:::${own}` : own;
    if (Type === "AWS::Events::EventBus") return name ? arn(`event-bus/${own}`) : own;
    if (Type === "AWS::SQS::Queue" && !name) {
      return `https://sqs.${REGION}.amazonaws.com/${ACCOUNT}/${own}`;
    }
    return name?.endsWith("Arn") || service === "batch" ? arn(own) : own;
  }

  function resolve(value) {
    if (Array.isArray(value)) return value.map(resolve);
    if (typeof value !== "object" || value === null) return value;
    if (value.Ref) return attribute(value.Ref);
    if (value["Fn::GetAtt"]) return attribute(...value["Fn::GetAtt"]);
    if (value["Fn::Join"]) return resolve(value["Fn::Join"][1]).join(value["Fn::Join"][0]);
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, resolve(each)]));
  }

  /** The properties of each resource of a type, beside its `ref`, its `arn` and its `policy`. */
  const all = (type) =>
    Object.entries(template.Resources)
      .filter(([, { Type }]) => Type === `AWS::${type}`)
      .map(([id, { Properties, DeletionPolicy }]) => ({
        ref: attribute(id),
        arn: attribute(id, "Arn"),
        policy: DeletionPolicy,
        ...resolve(Properties),
      }));

  function statementsOf(roleArn) {
    const role = all("IAM::Role").find(({ arn }) => arn === roleArn);
    const policies = all("IAM::Policy").filter(({ Roles }) => Roles.includes(role.ref));
    return policies.flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
  }

  const stage = (name) =>
    all("Lambda::Function").find(({ Handler }) => Handler === `${name}.handler`);
  const asset = join(outdir, `asset.${stage("edit").Code.S3Key.replace(".zip", "")}`);
  return { all, stage, statementsOf, asset };
}

const matches = (patterns, value) =>
  [patterns].flat().some((pattern) => {
    const parts = pattern.split("*").map((part) => part.replace(/[^\w]/g, "\\$&"));
    return new RegExp(`^${parts.join(".*")}$`, "s").test(value);
  });

/** IAM's evaluation, for the kinds of statement that the stack has. It refuses all other kinds. */
export function allows(statements, { action, resource, context = {} }) {
  return statements.some(({ Effect, Action, Resource, Condition = {} }) => {
    const { StringEquals = {}, ...others } = Condition;
    if (Effect !== "Allow" || Object.keys(others).length > 0) throw new Error("Unknown statement");
    const holds = Object.entries(StringEquals).every(([key, value]) => context[key] === value);
    return holds && matches(Action, action) && matches(Resource, resource);
  });
}
