-- A player's history is read from this index a page at a time, newest first. It also serves
-- everything that used the index on player_id alone.
create index plays_by_player on plays (player_id, started_at);
drop index plays_player_id_idx;
