import { importFile } from "../../support/import.ts";
import { mailIn, mailsOut, mime, sending } from "../../support/mail.ts";

export const now = "2026-12-02T04:00:00Z";
export const attachment = "Paid 199 yuan on 1 December.";
export const image = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

export const mail = mime({ Subject: "Invoice", "Message-ID": "<invoice@example.com>" }, "Please send one.");

const file = `id,subject,email,status,created,resolved,rating,tags
501,水壶漏水，要求退款,li@example.com,open,2026-11-30 09:00,,,"vip,破损"
502,Late parcel,bo@example.com,resolved,2026-11-27 10:00,2026-11-30 15:30,2,
503,还是漏水,li@example.com,open,2026-12-01 09:00,,,
`;

/** Four tickets, and some of everything else that a desk holds. */
export async function fillSampleDesk(desk) {
  await desk.fetch("/api/settings", {
    method: "PATCH",
    json: { ...sending, time_zone: "Asia/Shanghai", shop_name: "茶具店" },
  });
  await importFile(desk, file);
  await mailIn(desk, mail);
  await desk.call("add_note", { ticket_no: "501", body: "The courier dropped it." });
  await desk.call("merge_tickets", { into: "501", ticket_nos: ["503"] });
  await desk.call("reply_to_customer", { ticket_no: "501", body: "请发一张照片。", status: "pending" });
  for (const content of ["# 退货\n\n可以退款。", "# 退货\n\n七天内可以退款。"]) {
    await desk.call("save_document", { uri: "docs://policies/returns", content });
  }
  await desk.fetch("/api/images/logo.png", { method: "PUT", body: image });
  await desk.fetch("/api/tickets/501/attachments/receipt.txt", { method: "PUT", body: attachment });
  await mailsOut(desk, 1);
}
