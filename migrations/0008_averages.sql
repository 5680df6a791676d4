-- For `$player.average`: of `points`, and of a solved play's `time`, the sum and the count.
alter table player_stats add column sums json not null default '{}';

-- A play counts toward its variant's record if the player has one, and else toward the game's.
update player_stats s set sums = made.sums
from (
    select player_id, game, variant, json_object_agg(name, json_build_array(total, plays)) as sums
    from (
        select c.player_id, c.game, coalesce(own.variant, '') as variant, name, count(*) as plays,
               sum(greatest(-1e290, least((c.deeds ->> name)::numeric, 1e290))::float8 order by c.id)
                   as total
        from completions c
        join puzzles z on z.id = c.puzzle_id
        left join player_stats own
            on (own.player_id, own.game, own.variant) = (c.player_id, c.game, z.variant)
        cross join unnest('{points,time}'::text[]) name
        where c.kind in ('daily', 'archive') and not c.voided
          and jsonb_typeof(c.deeds -> name) = 'number' and (c.solved or name = 'points')
        group by 1, 2, 3, 4
    ) each_deed
    group by 1, 2, 3
) made
where (s.player_id, s.game, s.variant) = (made.player_id, made.game, made.variant);

-- The rule reads `$player` or `$today`, so each player's history has to be folded to build it.
alter table backfills add column reads_history boolean not null default false;
