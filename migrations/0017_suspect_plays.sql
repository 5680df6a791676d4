-- The plays that a `suspicions` rule has flagged. A row names no player, so it follows its play
-- through a merge.
create table suspect_plays (
    play_id     bigint primary key references plays,
    finished_at timestamptz not null,
    game        text not null,
    -- The day that its skips go by: the puzzle's for a daily, and else that of the finish.
    played_on   date not null,
    status      text not null default 'waiting' check (status in ('waiting', 'cleared', 'voided')),
    -- The rules that it tripped, with the values that they saw, which a wipe would take.
    flags       jsonb not null
);
create index on suspect_plays (status, finished_at, play_id);
create index on suspect_plays (game, played_on);
