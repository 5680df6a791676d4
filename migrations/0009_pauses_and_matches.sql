-- A play's clock is the time since it started, less paused_seconds and uncounted_seconds.
alter table plays
    -- Null while the clock runs. An uncounted pause is left out of the deeds that count pauses.
    add column pause text check (pause in ('counted', 'uncounted')),
    -- What the clock read when it last stopped.
    add column stopped_at double precision not null default 0,
    add column pauses integer not null default 0,
    -- These two grow as a pause ends.
    add column paused_seconds double precision not null default 0,
    add column uncounted_seconds double precision not null default 0,

    -- A resigned match has no completion, because its game never reached an outcome.
    add column resigned_seat smallint check (resigned_seat in (0, 1)),
    -- The options and variant that a match was begun with, which its rematch uses again.
    add column choices jsonb,
    -- The second seat of a rematch is kept for the other player of this earlier match.
    add column rematch_of bigint references plays;
create unique index on plays (rematch_of) where rematch_of is not null;
