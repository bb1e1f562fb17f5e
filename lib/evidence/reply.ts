// What evidence works on. It knows no backend: whoever has an answer and its sources puts them in this shape.

export interface ReplySource {
  id?: string;
  title?: string;
  score?: number;
  /** The whole passage; empty if the backend sent none. */
  text: string;
  /** The backend's other fields, less its nulls. */
  fields: [name: string, value: unknown][];
}

export interface Reply {
  answer: string;
  sources: ReplySource[];
}
