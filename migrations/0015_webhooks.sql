-- The addresses that are told of finishes, badges and new days.
create table webhooks (
    id            integer generated always as identity primary key,
    url           text not null unique,
    -- Signing needs the secret itself, so it cannot be stored as a hash.
    secret        text not null,
    -- The latest day that it was told of, or the day on which it was added.
    announced_day date not null,
    -- Why nothing is sent until the host resumes it.
    paused_for    text,
    -- Until then, one server is sending to it and the others leave it alone.
    leased_until  timestamptz not null default '-infinity',
    -- How many rounds of sending in a row got nothing through, and when the next may begin.
    failures      integer not null default 0,
    rests_until   timestamptz not null default '-infinity',
    -- How many messages were deleted unsent, because the backlog was too long or too old.
    dropped       bigint not null default 0
);

-- One message to one webhook. It has no foreign key, so that removing a webhook can neither hold
-- up nor fail a completion.
create table webhook_deliveries (
    id           bigint generated always as identity primary key,
    webhook_id   integer not null,
    -- Random, so that a site restored from a backup never gives a new message a used id.
    message_id   uuid not null default gen_random_uuid(),
    type         text not null,
    player_id    integer,
    -- Text, so that every attempt sends the same bytes.
    body         text not null,
    status       text not null default 'pending' check (status in ('pending', 'delivered', 'failed')),
    queued_at    timestamptz not null default now(),
    due_at       timestamptz not null default now(),
    attempts     integer not null default 0,
    attempted_at timestamptz,
    outcome      text
);
create index webhook_deliveries_due on webhook_deliveries (webhook_id, due_at) where status = 'pending';
create index webhook_deliveries_of_player on webhook_deliveries (player_id);
