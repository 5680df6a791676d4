-- Whether a variant has had a puzzle yet, which every list of what the site offers asks.
create index puzzles_of_variants on puzzles (game, variant, subvariant)
    where variant is not null and (date is not null or opened);

-- The few players whom the studio's People page lists. The site's admins are among them.
create index players_of_note on players (id) where not deleted and (roles <> '{}' or hidden);
