-- An account's one recovery code. A guest has none, and nor has an account from release 0.1.
alter table players add column recovery_hash bytea, add column recovery_made_at timestamptz;

-- Someone has set the name since the player was made, so it is kept even if it looks made up.
alter table players add column renamed boolean not null default false;
