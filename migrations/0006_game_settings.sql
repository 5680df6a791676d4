-- A refereed puzzle's game settings. Until it opens, they are those that its body was made for or
-- checked against. Then they are pinned, with its rules version. Release 0.1 ignored settings, so
-- its puzzles have none.
alter table puzzles add column settings jsonb not null default '{}';
