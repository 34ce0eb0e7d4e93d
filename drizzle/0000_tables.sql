CREATE TABLE `change_items` (
	`id` integer PRIMARY KEY NOT NULL,
	`change_id` integer NOT NULL,
	`ticket_id` integer NOT NULL,
	`before` text,
	`after` text,
	`messages_added` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `change_items_by_change` ON `change_items` (`change_id`);--> statement-breakpoint
CREATE INDEX `change_items_by_ticket` ON `change_items` (`ticket_id`);--> statement-breakpoint
CREATE TABLE `changes` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`actor` text NOT NULL,
	`action` text NOT NULL,
	`scope` text NOT NULL,
	`ticket_count` integer NOT NULL,
	`uri` text,
	`job_id` text,
	`undoes` integer,
	`nonce` text,
	`detail` text
);
--> statement-breakpoint
CREATE INDEX `changes_by_time` ON `changes` (`at`);--> statement-breakpoint
CREATE INDEX `changes_by_job` ON `changes` (`job_id`) WHERE job_id is not null;--> statement-breakpoint
CREATE UNIQUE INDEX `changes_by_undone` ON `changes` (`undoes`) WHERE undoes is not null;--> statement-breakpoint
CREATE TABLE `mails` (
	`id` text PRIMARY KEY NOT NULL,
	`ticket_id` integer NOT NULL,
	`change_id` integer NOT NULL,
	`message_id` text NOT NULL,
	`sender` text NOT NULL,
	`automatic` integer NOT NULL,
	`received_at` integer NOT NULL,
	`addresses` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `mails_by_message` ON `mails` (`message_id`,`sender`);--> statement-breakpoint
CREATE INDEX `mails_by_ticket` ON `mails` (`ticket_id`,`change_id`);--> statement-breakpoint
CREATE TABLE `outbox` (
	`id` text PRIMARY KEY NOT NULL,
	`lane` text NOT NULL,
	`change_id` integer NOT NULL,
	`ticket_id` integer,
	`event` text NOT NULL,
	`recipient` text,
	`payload` text NOT NULL,
	`state` text NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`at` integer NOT NULL,
	`error` text,
	`message_id` text
);
--> statement-breakpoint
CREATE INDEX `outbox_by_state` ON `outbox` (`state`,`lane`,`at`);--> statement-breakpoint
CREATE INDEX `outbox_by_ticket` ON `outbox` (`ticket_id`,`change_id`) WHERE ticket_id is not null;--> statement-breakpoint
CREATE INDEX `outbox_by_message` ON `outbox` (`message_id`) WHERE message_id is not null;--> statement-breakpoint
CREATE TABLE `webhooks` (
	`id` text PRIMARY KEY NOT NULL,
	`url` text NOT NULL,
	`events` text NOT NULL,
	`secret` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `desk` (
	`id` integer PRIMARY KEY NOT NULL,
	`revision` text NOT NULL,
	`settings` text NOT NULL,
	`generation` integer NOT NULL,
	`next_settings` text,
	`next_generation` integer,
	`rebuilt_through` integer,
	`last_ticket_id` integer NOT NULL,
	`demo` integer DEFAULT 0 NOT NULL,
	`restoring` integer DEFAULT 0 NOT NULL,
	`link_key` text DEFAULT (lower(hex(randomblob(32)))) NOT NULL
);
--> statement-breakpoint
CREATE TABLE `jobs` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`status` text NOT NULL,
	`caller` text NOT NULL,
	`started_at` integer NOT NULL,
	`step` integer NOT NULL,
	`progress` integer NOT NULL,
	`total` integer,
	`error` text,
	`state` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `jobs_running` ON `jobs` (`started_at`) WHERE status = 'running';--> statement-breakpoint
CREATE TABLE `attachments` (
	`id` text PRIMARY KEY NOT NULL,
	`ticket_id` integer,
	`name` text NOT NULL,
	`key` text NOT NULL,
	`mime_type` text NOT NULL,
	`size` integer NOT NULL,
	`sha256` text NOT NULL,
	`saved_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `attachments_by_ticket` ON `attachments` (`ticket_id`,`saved_at`);--> statement-breakpoint
CREATE TABLE `document_versions` (
	`id` integer PRIMARY KEY NOT NULL,
	`uri` text collate nocase NOT NULL,
	`version` integer NOT NULL,
	`change_id` integer NOT NULL,
	`saved_at` integer NOT NULL,
	`saved_by` text NOT NULL,
	`title` text NOT NULL,
	`content` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `document_versions_by_uri` ON `document_versions` (`uri`,`version`);--> statement-breakpoint
CREATE TABLE `documents` (
	`id` integer PRIMARY KEY NOT NULL,
	`uri` text collate nocase NOT NULL,
	`version` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `documents_by_uri` ON `documents` (`uri`);--> statement-breakpoint
CREATE TABLE `images` (
	`name` text collate nocase PRIMARY KEY NOT NULL,
	`key` text NOT NULL,
	`mime_type` text NOT NULL,
	`size` integer NOT NULL,
	`sha256` text NOT NULL,
	`saved_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `erased_origins` (
	`source` text NOT NULL,
	`source_id` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `erased_origins_by_id` ON `erased_origins` (`source`,`source_id`);--> statement-breakpoint
CREATE TABLE `origins` (
	`ticket_id` integer PRIMARY KEY NOT NULL,
	`source` text NOT NULL,
	`source_id` text
);
--> statement-breakpoint
CREATE INDEX `origins_by_source_id` ON `origins` (`source_id`) WHERE source_id is not null;--> statement-breakpoint
CREATE TABLE `receipts` (
	`key` text PRIMARY KEY NOT NULL,
	`request` text NOT NULL,
	`change_id` integer,
	`result` text NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `receipts_by_expiry` ON `receipts` (`expires_at`);--> statement-breakpoint
CREATE TABLE `histograms` (
	`generation` integer NOT NULL,
	`dimension` text NOT NULL,
	`day` integer NOT NULL,
	`value` text collate nocase NOT NULL,
	`measure` text NOT NULL,
	`count` integer NOT NULL,
	`surplus` integer NOT NULL,
	`edition` integer DEFAULT (random() >> 11) NOT NULL,
	`calendar` text NOT NULL,
	`business` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `histograms_by_key` ON `histograms` (`generation`,`dimension`,`measure`,`day`,`value`);--> statement-breakpoint
CREATE INDEX `histograms_emptied` ON `histograms` (`generation`) WHERE count = 0;--> statement-breakpoint
CREATE INDEX `histograms_overgrown` ON `histograms` (`generation`) WHERE surplus > 200;--> statement-breakpoint
CREATE TABLE `rollups` (
	`generation` integer NOT NULL,
	`dimension` text NOT NULL,
	`day` integer NOT NULL,
	`value` text collate nocase NOT NULL,
	`created` integer DEFAULT 0 NOT NULL,
	`undated` integer DEFAULT 0 NOT NULL,
	`open` integer DEFAULT 0 NOT NULL,
	`in_progress` integer DEFAULT 0 NOT NULL,
	`pending` integer DEFAULT 0 NOT NULL,
	`resolved` integer DEFAULT 0 NOT NULL,
	`closed` integer DEFAULT 0 NOT NULL,
	`undated_backlog` integer DEFAULT 0 NOT NULL,
	`on_clock` integer DEFAULT 0 NOT NULL,
	`entered` integer DEFAULT 0 NOT NULL,
	`rated_1` integer DEFAULT 0 NOT NULL,
	`rated_2` integer DEFAULT 0 NOT NULL,
	`rated_3` integer DEFAULT 0 NOT NULL,
	`rated_4` integer DEFAULT 0 NOT NULL,
	`rated_5` integer DEFAULT 0 NOT NULL,
	`ever_finished` integer DEFAULT 0 NOT NULL,
	`reopened` integer DEFAULT 0 NOT NULL,
	`first_reply_met` integer DEFAULT 0 NOT NULL,
	`first_reply_missed` integer DEFAULT 0 NOT NULL,
	`first_reply_negative` integer DEFAULT 0 NOT NULL,
	`finished` integer DEFAULT 0 NOT NULL,
	`undated_finished` integer DEFAULT 0 NOT NULL,
	`resolution_met` integer DEFAULT 0 NOT NULL,
	`resolution_missed` integer DEFAULT 0 NOT NULL,
	`resolution_negative` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `rollups_by_key` ON `rollups` (`generation`,`dimension`,`day`,`value`);--> statement-breakpoint
CREATE INDEX `rollups_emptied` ON `rollups` (`generation`) WHERE created = 0 and finished = 0;--> statement-breakpoint
CREATE TABLE `sampling_spend` (
	`caller_id` text PRIMARY KEY NOT NULL,
	`hour` integer NOT NULL,
	`calls` integer NOT NULL,
	`tokens` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sign_ins` (
	`hash` text PRIMARY KEY NOT NULL,
	`token_hash` text NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sign_ins_by_expiry` ON `sign_ins` (`expires_at`);--> statement-breakpoint
CREATE TABLE `messages` (
	`id` integer PRIMARY KEY NOT NULL,
	`ticket_id` integer NOT NULL,
	`change_id` integer NOT NULL,
	`kind` text NOT NULL,
	`author` text,
	`created_at` integer,
	`body` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `messages_by_ticket` ON `messages` (`ticket_id`);--> statement-breakpoint
CREATE TABLE `tickets` (
	`id` integer PRIMARY KEY NOT NULL,
	`version` integer NOT NULL,
	`message_count` integer NOT NULL,
	`ticket_no` text NOT NULL,
	`subject` text,
	`customer_name` text collate nocase,
	`customer_email` text,
	`issue_type` text collate nocase,
	`status` text,
	`priority` text,
	`assignee` text collate nocase,
	`channel` text collate nocase,
	`tags` text NOT NULL,
	`order_no` text collate nocase,
	`product` text collate nocase,
	`carrier` text collate nocase,
	`created_at` integer,
	`first_reply_at` integer,
	`resolved_at` integer,
	`waiting_since` integer,
	`pauses` text NOT NULL,
	`reopen_count` integer NOT NULL,
	`merged_into` integer,
	`satisfaction_score` integer,
	`position` text NOT NULL,
	`customer_key` text,
	`first_reply_seconds` integer,
	`first_reply_business_seconds` integer,
	`resolution_seconds` integer,
	`resolution_business_seconds` integer,
	`first_reply_met` integer,
	`resolution_met` integer,
	`due_at` integer,
	`satisfaction_comment` text,
	`custom_fields` text,
	`description` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tickets_by_number` ON `tickets` (`ticket_no`);--> statement-breakpoint
CREATE INDEX `tickets_by_position` ON `tickets` (`position`);--> statement-breakpoint
CREATE INDEX `tickets_by_status` ON `tickets` (`status`,`position`);--> statement-breakpoint
CREATE INDEX `tickets_by_status_priority` ON `tickets` (`status`,`priority`,`position`);--> statement-breakpoint
CREATE INDEX `tickets_by_type` ON `tickets` (`issue_type`,`position`);--> statement-breakpoint
CREATE INDEX `tickets_by_customer` ON `tickets` (`customer_key`,`position`) WHERE customer_key is not null;--> statement-breakpoint
CREATE INDEX `tickets_by_name` ON `tickets` (`customer_name`) WHERE customer_name is not null;--> statement-breakpoint
CREATE INDEX `tickets_by_order` ON `tickets` (`order_no`) WHERE order_no is not null;--> statement-breakpoint
CREATE INDEX `tickets_by_resolved` ON `tickets` (`resolved_at`) WHERE resolved_at is not null;--> statement-breakpoint
CREATE INDEX `tickets_by_resolution` ON `tickets` (`resolution_seconds`,`resolved_at`) WHERE resolution_seconds >= 0;--> statement-breakpoint
CREATE INDEX `tickets_by_due` ON `tickets` (`priority`,`due_at`) WHERE due_at is not null;--> statement-breakpoint
CREATE INDEX `tickets_by_wait` ON `tickets` (`waiting_since`) WHERE waiting_since is not null and status in ('open', 'in_progress');--> statement-breakpoint
CREATE INDEX `tickets_by_survivor` ON `tickets` (`merged_into`) WHERE merged_into is not null;--> statement-breakpoint
CREATE TABLE `tokens` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text collate nocase NOT NULL,
	`hash` text NOT NULL,
	`scopes` text NOT NULL,
	`created_at` integer NOT NULL,
	`expires_at` integer,
	`last_used_at` integer,
	`revoked_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tokens_by_hash` ON `tokens` (`hash`);--> statement-breakpoint
CREATE UNIQUE INDEX `tokens_by_name` ON `tokens` (`name`) WHERE revoked_at is null;