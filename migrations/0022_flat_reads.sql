-- Whether a variant has had a puzzle yet, which every list of what the site offers asks.
create index puzzles_of_variants on puzzles (game, variant, subvariant)
    where variant is not null and (date is not null or opened);

-- The few players whom the studio's People page lists. The site's admins are among them.
create index players_of_note on players (id) where not deleted and (roles <> '{}' or hidden);

-- On a large site, `id in (select ...)` read every play again for each scheduled puzzle.
create or replace view analytics.puzzles with (security_barrier) as
select id as puzzle_id, game, date, variant, subvariant, generated, voided
from (select * from puzzles where date is not null) dated
where date <= (now() at time zone 'UTC' - interval '12 hours')::date
   or exists (
       select from plays
       where puzzle_id = dated.id and kind in ('daily', 'archive') and not is_match offset 0
   );
