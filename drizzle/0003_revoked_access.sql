CREATE TABLE `revoked_access` (
	`id` text PRIMARY KEY NOT NULL,
	`expires_at` integer NOT NULL
);
