-- Streaks ----------------------------------------------------------------------------------------

-- The days on which a game had something to play. A puzzle's date does not prove that, since the
-- site may have been down all day, or the puzzle may have been added to the archive later.
create table game_days (
    game text not null,
    date date not null,
    primary key (game, date)
);

-- For past days this has to be inferred. A puzzle that nobody began on its day was late if it was
-- made after that day, or if its generator had already made a later day's.
insert into game_days
select distinct game, date from (
    select *, min(id) filter (where generated) over (
        partition by game order by date desc groups between unbounded preceding and 1 preceding
    ) as first_of_later_days
    from puzzles where date <= (select filled_until from site) and outside_key is null
) dated
-- Without `distinct` the list would not fit in memory, and would be read again for each puzzle.
where id in (select distinct puzzle_id from plays where kind = 'daily')
   or (created_at at time zone 'UTC')::date <= date
       and (generated and first_of_later_days < id) is not true;

-- Recomputing ------------------------------------------------------------------------------------

-- The receipts of a player's plays hold their stats as of then. Up to this completion those are out
-- of date, because a merge, a void or a backfill came later.
alter table players rename column merged_through to recomputed_through;
-- From the latest recomputation: some of the completions it counted, with the stats after each.
alter table player_stats add column checkpoints json;

-- Results that no longer follow from the plays, and wait to be worked out again. A row is about one
-- player, or one puzzle, or with neither about the site's stats. It has no foreign keys, whose
-- checks would be most of the time that a backfill takes to queue every player.
create table recomputations (
    id           bigint generated always as identity primary key,
    player_id    integer,
    puzzle_id    integer,
    -- What happened, as `Change` in _history/queue.py describes it.
    change       json not null default '{}',
    -- The boards on which the player's entry has still to be rebuilt.
    board_ids    integer[] not null default '{}',
    -- A guest that was merged into the player, and whose entries are still on those boards.
    guest_id     integer,
    backfill_id  integer,
    leased_until timestamptz not null default now()
);
create index on recomputations (player_id);
create index on recomputations (puzzle_id) where player_id is null;
create index on recomputations (backfill_id, id);
create index on recomputations (id) where board_ids <> '{}';

-- Stored values that a recomputation could not work out again, because deeds are gone.
create table kept_values (
    recomputation_id bigint not null,
    kept_at          timestamptz not null,
    player_id        integer references players,
    puzzle_id        integer,
    backfill_id      integer,
    -- In words, such as "the player's stat frogs".
    value            text not null,
    primary key (recomputation_id, value)
);
create index on kept_values (player_id);

-- What the latest merge into each player did, so that their account page can say so.
create table merges (
    player_id        integer primary key references players,
    recomputation_id bigint not null,
    summary          json not null
);

-- The site's stats as they stood after one completion, taken once a day. Recomputing them starts
-- from the last of these before the change, so it needs no deeds from before that.
create table site_stat_checkpoints (
    date       date primary key,
    through_id bigint not null,
    totals     json not null
);

-- Backfills --------------------------------------------------------------------------------------

-- The player stats that the entry reads, which are rebuilt with it. Release 0.1 rebuilt none, and
-- recomputed nothing that read the entry, so its jobs have null.
alter table backfills add column also_rebuilds text[];
alter table backfills add column queued integer not null default 0;
alter table backfills add column cancelled boolean not null default false;
alter table backfills drop constraint backfills_phase_check, add constraint backfills_phase_check
    check (phase in ('reading', 'queueing', 'settling', 'clearing', 'ended'));

-- Deeds are no longer copied aside, since the wipe now waits for backfills. A stat's job that was
-- under way starts again, and so is like a new one.
drop table backfill_plays;
update backfills set phase = 'ended' where section <> 'leaderboards' and phase = 'clearing';
update backfills set phase = 'reading', after_id = 0, through_id = 0, handled = 0, also_rebuilds = '{}'
where section <> 'leaderboards' and phase <> 'ended';

-- Results that release 0.1 got wrong --------------------------------------------------------------

create temporary table uncounted on commit drop as
select c.player_id, c.puzzle_id, c.game, c.date, c.voided, c.receipt
from completions c join puzzles z on z.id = c.puzzle_id
where c.kind in ('daily', 'archive') and (c.voided or z.voided);

insert into recomputations (player_id, board_ids)
select id, coalesce(board_ids, '{}')
from players left join (
    -- A puzzle's voiding may have been cut short before it reached this player's entries.
    select player_id as id, array_agg(distinct (post ->> 0)::integer) as board_ids
    from uncounted, json_array_elements(receipt -> 'posted') post group by player_id
) posted using (id)
where not deleted and id in (
    select id from players where recomputed_through > 0
    union select player_id from uncounted
    -- News may quote a streak, which a day with nothing to play no longer ends.
    union select player_id from news join puzzles on puzzles.id = puzzle_id
    where game in (
        select game from game_days group by game having count(*) <= max(date) - min(date)
        union select game from puzzles where voided
    )
)
order by id;

insert into recomputations (puzzle_id) select distinct puzzle_id from uncounted where voided;
insert into recomputations (change) select '{}' where exists (select from uncounted);
