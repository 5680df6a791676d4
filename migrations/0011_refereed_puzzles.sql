-- Whether the puzzle was made for its game's code. Only a game that a site must opt in to needs
-- this, because the same slug may also name a game of the site's own. See `needs_opt_in`.
alter table puzzles add column refereed boolean not null default false;
