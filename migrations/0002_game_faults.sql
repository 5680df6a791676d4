-- The games whose code this site has had. Without this, a game whose package was removed would be
-- taken for a reported game, and players would get its answers and report their own scores.
create table refereed_games (
    game text primary key
);

-- Only a game's own code pins a puzzle, generates one or names its targets.
insert into refereed_games
select distinct game from puzzles where rules_version is not null or generated or targets <> '{}';

-- The latest failure of each method of each game, for the studio.
create table game_faults (
    game    text not null,
    step    text not null,
    cause   text not null,
    seen_at timestamptz not null,
    primary key (game, step)
);
