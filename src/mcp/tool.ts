// What a tool declares.
import { z } from 'zod';
import type { App } from '../app/app.ts';
import type { Problem } from '../runtime/problem.ts';

export interface Caller {
  app: App;
  client: string;
  origin: string;
  report: (error: unknown) => Problem;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject, Data = object> {
  description: string;
  input: Input;
  /** From `markedSchema`. A tool that has one gives its result as structured content too. */
  output?: z.ZodType<{ untrusted_data: Data }>;
  /** Whether it reaches out to an agent. */
  fetches?: boolean;
  /** It is typed as a method, so that tools with different inputs fit in one list. */
  run(caller: Caller, input: z.output<Input>): Promise<NoInfer<Data>>;
}

/** Checks `run` against the tool's own schemas. */
export const tool = <Input extends z.ZodObject, Data extends object = object>(declared: Tool<Input, Data>): Tool =>
  declared;

export const markedSchema = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.object({ notice: z.string(), untrusted_data: z.object(shape) });

export const idMember = z.string().describe("A document's id: the last part of its permalink.");
