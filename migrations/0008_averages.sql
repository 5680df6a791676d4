-- For `$player.average`: of `points`, and of a solved play's `time`, the sum and the count.
alter table player_stats add column sums json not null default '{}';

-- A play counts toward its variant's record if the player has one, and else toward the game's.
update player_stats s set sums = made.sums
from (
    select player_id, game, variant, json_strip_nulls(json_build_object(
        'points', case when count(points) > 0
                  then json_build_array(sum(points order by id), count(points)) end,
        'time', case when count(time) > 0
                then json_build_array(sum(time order by id), count(time)) end
    )) as sums
    from (
        select c.id, c.player_id, c.game, coalesce(own.variant, '') as variant,
               case when jsonb_typeof(deeds -> 'points') = 'number'
               then greatest(-1e290, least((deeds -> 'points')::numeric, 1e290))::float8 end as points,
               case when jsonb_typeof(deeds -> 'time') = 'number' and c.solved
               then greatest(-1e290, least((deeds -> 'time')::numeric, 1e290))::float8 end as time
        from completions c
        join puzzles z on z.id = c.puzzle_id
        left join player_stats own on own.variant <> ''
            and (own.player_id, own.game, own.variant) = (c.player_id, c.game, z.variant)
        where c.kind in ('daily', 'archive') and not c.voided
        -- Without this, whole rows of deeds would be sorted.
        offset 0
    ) each_play
    group by 1, 2, 3
) made
where (s.player_id, s.game, s.variant) = (made.player_id, made.game, made.variant);

-- The rule reads `$player` or `$today`, so each player's history has to be folded to build it.
alter table backfills add column reads_history boolean not null default false;
