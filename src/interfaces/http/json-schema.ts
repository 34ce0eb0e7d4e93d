import * as z from "zod";

/** The part of JSON Schema that every host accepts. */
export interface JsonSchema {
  type?: string | string[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  enum?: unknown[];
  description?: string;
  [keyword: string]: unknown;
}

export type ObjectSchema = JsonSchema & { type: "object" };

function simplified({ anyOf, ...schema }: JsonSchema): JsonSchema {
  const [value, other] = anyOf ?? [];
  if (value && other?.type === "null" && anyOf?.length === 2) {
    const plain = simplified(value);
    const type = plain.type && [plain.type, "null"].flat();
    return { ...plain, ...schema, ...(type && { type }), ...(plain.enum && { enum: [...plain.enum, null] }) };
  }
  const { $schema, propertyNames, exclusiveMinimum, exclusiveMaximum, ...kept } = schema;
  const step = schema.type === "integer" ? 1 : 0;
  if (typeof exclusiveMinimum === "number") kept.minimum = exclusiveMinimum + step;
  if (typeof exclusiveMaximum === "number") kept.maximum = exclusiveMaximum - step;
  if (kept.minimum === Number.MIN_SAFE_INTEGER) delete kept.minimum;
  if (kept.maximum === Number.MAX_SAFE_INTEGER) delete kept.maximum;
  // zod spells a format out as a pattern, often with lookarounds.
  if (kept.format) delete kept.pattern;
  // A client checks results against the schema that it listed, which may be older than the desk's code.
  if (kept.additionalProperties === false) delete kept.additionalProperties;
  if (typeof kept.additionalProperties === "object") {
    kept.additionalProperties = simplified(kept.additionalProperties as JsonSchema);
  }
  if (kept.items) kept.items = simplified(kept.items);
  if (kept.properties) {
    kept.properties = Object.fromEntries(Object.entries(kept.properties).map(([key, of]) => [key, simplified(of)]));
  }
  return anyOf ? { ...kept, anyOf } : kept;
}

const made = { input: new WeakMap<z.ZodObject, ObjectSchema>(), output: new WeakMap<z.ZodObject, ObjectSchema>() };

/** Made when first needed, once per isolate. */
export function jsonSchemaOf(schema: z.ZodObject, io: "input" | "output"): ObjectSchema {
  const json = made[io].get(schema) ?? (simplified(z.toJSONSchema(schema, { io }) as JsonSchema) as ObjectSchema);
  made[io].set(schema, json);
  return json;
}
