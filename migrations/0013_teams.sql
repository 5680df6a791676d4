-- A team's play is a practice play of a copy of this puzzle. Any other play has null.
alter table plays add column original_id integer references puzzles
    check (original_id is null or (kind = 'practice' and not is_match));
create index on plays (original_id) where original_id is not null;

create table team_members (
    play_id   bigint not null references plays on delete cascade,
    player_id integer not null references players,
    -- Null once they have left. The row stays, because they have still seen the puzzle.
    seat      smallint check (seat >= 0),
    -- Only the latest is kept, and only the game can read it.
    cursor    jsonb,
    -- When they last asked for the team's news.
    seen_at   timestamptz,
    primary key (play_id, player_id),
    unique (play_id, seat)
) with (fillfactor = 70);
create index on team_members (player_id);

-- In a team, each seat numbers its own moves, so that members never compete for an index.
alter table moves add column seat smallint, add column seat_index integer;
-- This is what makes a member's move happen once.
create unique index on moves (play_id, seat, seat_index) where seat is not null;
