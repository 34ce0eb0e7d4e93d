import * as z from "zod";
import { cursorAt } from "../../../model/cursor.ts";

export const seen = z.string().max(100).optional().describe("From get_ticket_detail");

/** A mark of a conversation as read up to a change. It is sealed with the number, so it fits no other ticket. */
export function markAt(ticketNo: string, changeId: number): string {
  return cursorAt(["seen", ticketNo], changeId);
}

/** The change up to which a mark has read this ticket's conversation, if it is a mark of this ticket. */
export function changeMarked(ticketNo: string, mark: string): number | undefined {
  const changeId = Number.parseInt(mark, 10);
  return markAt(ticketNo, changeId) === mark ? changeId : undefined;
}
