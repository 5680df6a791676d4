-- The length of a player's streak as it stood on a past date, so that Today need not count back
-- any further. It only saves work: deleting a row changes no result.
create table streak_marks (
    player_id integer not null references players,
    date      date not null,
    length    integer not null,
    game      text not null,
    primary key (player_id, game)
);
create index on streak_marks (game, date);

-- Today asks whether a player has any match, and should not read all their plays to find out.
create index on plays (player_id) where is_match;
