CREATE TABLE `balances` (
	`campaign_id` text NOT NULL,
	`holder` integer NOT NULL,
	`key` text NOT NULL,
	`amount` integer NOT NULL,
	PRIMARY KEY(`campaign_id`, `holder`, `key`),
	FOREIGN KEY (`campaign_id`) REFERENCES `campaigns`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `checks` (
	`campaign_id` text NOT NULL,
	`number` integer NOT NULL,
	`channel_id` text NOT NULL,
	`session` integer NOT NULL,
	`at` integer NOT NULL,
	`closed_by` integer,
	`state` text NOT NULL,
	PRIMARY KEY(`campaign_id`, `number`),
	FOREIGN KEY (`campaign_id`) REFERENCES `campaigns`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `checks_by_channel` ON `checks` (`campaign_id`,`channel_id`,`number`);--> statement-breakpoint
CREATE TABLE `creature_macros` (
	`campaign_id` text NOT NULL,
	`creature` text NOT NULL,
	`name` text NOT NULL,
	`dice` text NOT NULL,
	PRIMARY KEY(`campaign_id`, `creature`, `name`),
	FOREIGN KEY (`campaign_id`) REFERENCES `campaigns`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `erasures` (
	`server_id` text NOT NULL,
	`user_id` text NOT NULL,
	PRIMARY KEY(`server_id`, `user_id`)
);
--> statement-breakpoint
CREATE TABLE `fights` (
	`campaign_id` text NOT NULL,
	`number` integer NOT NULL,
	`channel_id` text NOT NULL,
	`session` integer NOT NULL,
	`at` integer NOT NULL,
	`closed_by` integer,
	`state` text NOT NULL,
	PRIMARY KEY(`campaign_id`, `number`),
	FOREIGN KEY (`campaign_id`) REFERENCES `campaigns`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `fights_by_channel` ON `fights` (`campaign_id`,`channel_id`,`number`);--> statement-breakpoint
CREATE TABLE `live_messages` (
	`server_id` text NOT NULL,
	`key` text NOT NULL,
	`message_id` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`server_id`, `key`)
);
--> statement-breakpoint
CREATE TABLE `numbers` (
	`campaign_id` text NOT NULL,
	`character` integer NOT NULL,
	`name` text NOT NULL,
	`value` integer NOT NULL,
	`imported` integer DEFAULT false NOT NULL,
	PRIMARY KEY(`campaign_id`, `character`, `name`),
	FOREIGN KEY (`campaign_id`) REFERENCES `campaigns`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
ALTER TABLE `campaigns` ADD `last_session` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `campaigns` ADD `currencies` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `campaigns` ADD `game` text;--> statement-breakpoint
ALTER TABLE `campaigns` ADD `session_mode` text DEFAULT 'shared' NOT NULL;--> statement-breakpoint
ALTER TABLE `campaigns` ADD `levels` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `campaigns` ADD `reminders_off` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `characters` ADD `auto_named` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `characters` ADD `session` integer;--> statement-breakpoint
CREATE INDEX `characters_by_session` ON `characters` (`campaign_id`,`session`) WHERE session is not null;--> statement-breakpoint
ALTER TABLE `macros` ADD `imported` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `sessions` ADD `last_entry` integer;--> statement-breakpoint
ALTER TABLE `sessions` ADD `channel_id` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `sessions` ADD `played` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `sessions` ADD `last_act_at` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `sessions` ADD `joined` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
CREATE INDEX `open_sessions` ON `sessions` (`campaign_id`,`channel_id`) WHERE ended_at is null;--> statement-breakpoint
CREATE INDEX `rolls_by_channel` ON `rolls` (`server_id`,`channel_id`,`at`);--> statement-breakpoint
INSERT INTO `balances` SELECT `campaign_id`, `number`, 'steps', `steps` FROM `characters` WHERE `steps` > 0;--> statement-breakpoint
INSERT INTO `balances` SELECT `campaign_id`, `number`, 'points', `points` FROM `characters` WHERE `points` > 0;--> statement-breakpoint
INSERT INTO `balances` SELECT `campaign_id`, `number`, 'spare', `spare` FROM `characters` WHERE `spare` > 0;--> statement-breakpoint
-- A character who bears their player's nickname is taken to have been named automatically.
UPDATE `characters` SET `auto_named` = `name` = `player_name`;--> statement-breakpoint
UPDATE `campaigns` SET `last_session` = coalesce((SELECT max(`number`) FROM `sessions` WHERE `campaign_id` = `campaigns`.`id`), 0);--> statement-breakpoint
UPDATE `sessions` SET
	`channel_id` = coalesce((SELECT `channel_id` FROM `entries` WHERE `campaign_id` = `sessions`.`campaign_id` AND `number` = `sessions`.`first_entry`), ''),
	`last_act_at` = coalesce(`ended_at`, (SELECT `last_act_at` FROM `campaigns` WHERE `id` = `sessions`.`campaign_id`)),
	`last_entry` = CASE WHEN `ended_at` IS NOT NULL THEN coalesce(
		(SELECT `first_entry` - 1 FROM `sessions` AS `next` WHERE `next`.`campaign_id` = `sessions`.`campaign_id` AND `next`.`number` = `sessions`.`number` + 1),
		(SELECT `last_entry` FROM `campaigns` WHERE `id` = `sessions`.`campaign_id`)) END,
	`played` = CASE WHEN `ended_at` IS NOT NULL THEN true ELSE
		EXISTS (SELECT 1 FROM `entries` WHERE `campaign_id` = `sessions`.`campaign_id` AND `number` >= `sessions`.`first_entry` AND `deed` ->> 'kind' = 'spend')
		OR EXISTS (SELECT 1 FROM `campaigns` JOIN `rolls` ON `rolls`.`server_id` = `campaigns`.`server_id`
			WHERE `campaigns`.`id` = `sessions`.`campaign_id` AND `rolls`.`campaign_id` = `campaigns`.`id` AND `rolls`.`at` >= `sessions`.`opened_at`) END;--> statement-breakpoint
ALTER TABLE `campaigns` DROP COLUMN `sessions_ended`;--> statement-breakpoint
ALTER TABLE `characters` DROP COLUMN `steps`;--> statement-breakpoint
ALTER TABLE `characters` DROP COLUMN `points`;--> statement-breakpoint
ALTER TABLE `characters` DROP COLUMN `spare`;
--> statement-breakpoint
CREATE INDEX `entries_about_owed_cp` ON `entries` (`campaign_id`,`number`) WHERE (instr(deed, '"cp":null') or (instr(deed, '"kind":"cp"') and not instr(deed, '"amount":')));
