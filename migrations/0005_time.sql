-- Each zone that the site has kept, so that past plays keep their dates and times. It is empty
-- until a server first starts, because release 0.1 did not store its zone.
create table time_zones (
    since timestamptz primary key,
    zone  text not null
);

-- Has a row while the clock is far from the last day that the site was running.
create table clock_leap (
    only_row   boolean primary key default true check (only_row),
    first_seen timestamptz not null
);

-- An opened puzzle stays open and frozen, even if its date is in the future again.
alter table puzzles add column opened boolean not null default false;
update puzzles set opened = true
where id in (select distinct puzzle_id from plays where kind in ('daily', 'archive'))
   -- A last filled day that has not come in any zone was written under a wrong clock.
   or date <= (select case when filled_until <= current_date + 2 then filled_until
                           when filled_until is not null then current_date - 2 end from site);
create index on puzzles (date) where not opened and date is not null;

-- When a play began, by a clock that is never set, and on which boot of which machine.
alter table plays add column boot integer, add column uptime double precision;
