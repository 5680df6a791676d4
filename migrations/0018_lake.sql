-- Finding the days that changed ------------------------------------------------------------------

-- A lake remembers the snapshot that it was written from, and looks for the transactions that the
-- snapshot could not see. An id or a time would miss a transaction that began early and committed
-- late. The number is a bigint because BRIN cannot index an xid8.
create function this_transaction() returns bigint
language sql volatile return pg_current_xact_id()::text::bigint;

-- A new row names its transaction, which costs a move or a commit no statement and no lock. The
-- default is set separately, so that no table is rewritten. Older rows have null. Backups leave
-- out every column named written_by, since the numbers mean nothing to another PostgreSQL.
alter table plays add column written_by bigint, alter written_by set default this_transaction();
alter table moves add column written_by bigint, alter written_by set default this_transaction();
alter table completions add column written_by bigint,
    alter written_by set default this_transaction();

-- BRIN keeps one small entry for many pages, and an insert at the table's end does not write it.
create index on plays using brin (written_by) with (autosummarize);
create index on moves using brin (written_by) with (autosummarize);
create index on completions using brin (written_by) with (autosummarize);

-- The days whose rows were updated or deleted, which is much rarer. Only the triggers write this.
create table changed_days (
    id         bigint generated always as identity primary key,
    game       text not null,
    date       date not null,
    written_by bigint not null default this_transaction()
);
create index on changed_days (game, date);
create index on changed_days (written_by);

-- Each transaction adds a row of its own, so none waits for another. It removes the day's committed
-- rows, because a snapshot that could not see those cannot see the new one either.
create function note_changed_day(game text, date date) returns void
language plpgsql strict as $$
begin
    if not exists (
        select from changed_days d
        where d.game = $1 and d.date = $2 and d.written_by = this_transaction()
    ) then
        delete from changed_days where id = any(array(
            select id from changed_days d where d.game = $1 and d.date = $2 for update skip locked
        ));
        insert into changed_days (game, date) values ($1, $2);
    end if;
end
$$;

-- For a table whose rows have a game and a date. A practice puzzle has no date, and is skipped.
create function note_own_day() returns trigger language plpgsql as $$
begin
    perform note_changed_day(old.game, old.date);
    if (new.game, new.date) <> (old.game, old.date) then
        perform note_changed_day(new.game, new.date);
    end if;
    return null;
end
$$;

create function note_day_of_puzzle() returns trigger language plpgsql as $$
begin
    perform note_changed_day(game, date) from puzzles where id in (old.puzzle_id, new.puzzle_id);
    return null;
end
$$;

create function note_days_of_plays() returns trigger language plpgsql as $$
begin
    perform note_changed_day(game, date) from puzzles where id = any(array(
        select distinct puzzle_id from plays where id = any(array(select play_id from old_rows))
    ));
    return null;
end
$$;

-- These name the columns that a lake holds, so a pause or a corrected receipt fires none.
create trigger changes_day after delete or update of game, date, front_matter, voided on puzzles
    for each row execute function note_own_day();
create trigger changes_day after delete or update of
    player_id, puzzle_id, game, date, kind, solved, finished_at, revision_id, deeds, imported, voided
    on completions for each row execute function note_own_day();
create trigger changes_day after delete or update of player_id, puzzle_id, kind, started_at on plays
    for each row execute function note_day_of_puzzle();

-- A trigger that reads its statement's rows can have only one event.
create trigger update_changes_days after update on moves
    referencing old table as old_rows execute function note_days_of_plays();
create trigger delete_changes_days after delete on moves
    referencing old table as old_rows execute function note_days_of_plays();
create trigger update_changes_days after update on transient_deeds
    referencing old table as old_rows execute function note_days_of_plays();
create trigger delete_changes_days after delete on transient_deeds
    referencing old table as old_rows execute function note_days_of_plays();

-- The latest runs of each lake. A lake whose run is missing here, or is here as a row that another
-- transaction made, was written before the site was restored.
create table lake_runs (
    id uuid primary key default gen_random_uuid()
);

-- Views for outside tools ------------------------------------------------------------------------

-- No daily or archive play is a match. Saying so lets PostgreSQL find a puzzle's plays by index.
create or replace view analytics.plays as
select l.id as play_id, l.player_id, p.game, l.puzzle_id, p.variant, p.subvariant, p.date,
       coalesce(c.kind, l.kind) as kind, l.started_at, c.finished_at, c.solved
from plays l
join puzzles p on p.id = l.puzzle_id
left join completions c on c.play_id = l.id
where l.kind in ('daily', 'archive') and not l.is_match and c.voided is not true and not p.voided;

-- Moves give a puzzle away, so they wait until its date has ended in every time zone.
create view analytics.moves with (security_barrier) as
select p.play_id, p.player_id, p.game, p.puzzle_id, p.date, m.index, m.seconds, m.move, m.reply
from analytics.plays p
join moves m using (play_id)
where p.date < (now() at time zone 'UTC' - interval '12 hours')::date;

create or replace view analytics.players as
select id as player_id, created_at as joined_at,
       case when deleted then 'deleted'
            when handle is not null or linked then 'account'
            when outside_key is not null then 'imported'
            else 'guest' end as kind
from (select * from players where id <> 0) people;
