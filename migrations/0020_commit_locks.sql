-- A commit's locks on puzzles' stats, the site's stats and boards' ranges, in that order. The caller
-- sorts the puzzles and the site's stats, and gets their values back in the same order.
create function lock_shared_results(
    puzzle_ids integer[], stable_ids text[], durings text[], board_ids integer[],
    out puzzles_completions integer[], out puzzles_stats text[], out site_values float8[]
) language plpgsql as $$
declare
    tally puzzle_stats;
    total float8;
begin
    puzzles_completions := '{}';
    puzzles_stats := '{}';
    site_values := '{}';
    for place in 1 .. cardinality(puzzle_ids) loop
        select * into tally from puzzle_stats where puzzle_id = puzzle_ids[place] for no key update;
        if not found then
            -- Another batch may be adding it too. The update then locks that batch's row.
            insert into puzzle_stats as s (puzzle_id) values (puzzle_ids[place])
            on conflict (puzzle_id) do update set completions = s.completions
            returning * into tally;
        end if;
        puzzles_completions[place] := tally.completions;
        puzzles_stats[place] := tally.stats;
    end loop;
    for place in 1 .. cardinality(stable_ids) loop
        select value into total from site_stats
        where stable_id = stable_ids[place] and during = durings[place] for no key update;
        if not found then
            insert into site_stats as s values (stable_ids[place], durings[place])
            on conflict (stable_id, during) do update set value = s.value
            returning value into total;
        end if;
        site_values[place] := total;
    end loop;
    perform from rank_ranges where board_id = any(board_ids) order by board_id for no key update;
end
$$;
