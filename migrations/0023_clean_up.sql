-- How far the clean-up has got. It walks players and puzzles in order of id, and looks at each one
-- once, when it is old enough. The job makes the row.
create table clean_up (
    only_row       boolean primary key default true check (only_row),
    -- Nothing counts as unused from before this, so an upgrade removes nothing at once.
    since          timestamptz not null,
    last_player_id integer not null default 0,
    last_puzzle_id integer not null default 0
);

-- The dateless puzzles that the clean-up has passed and must look at again.
create table clean_up_rechecks (
    due_at    timestamptz not null,
    puzzle_id integer primary key
);
create index on clean_up_rechecks (due_at);

-- All that is kept of a guest whom the clean-up removed, so that counts of players do not change.
create table removed_guests (
    created_at timestamptz not null,
    id         integer primary key
);

create or replace view analytics.players as
select id as player_id, created_at as joined_at,
       case when deleted then 'deleted'
            when handle is not null or linked then 'account'
            when outside_key is not null then 'imported'
            else 'guest' end as kind
from players where id <> 0
union all
select id, created_at, 'guest' from removed_guests;

-- These two keys have no index, so deleting any play would read both tables whole. They protect
-- nothing: only a finished play has news or badges, and its completion keeps it from being deleted.
alter table news drop constraint if exists news_play_id_fkey;
alter table badges drop constraint if exists badges_play_id_fkey;
