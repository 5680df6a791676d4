-- Queries find accounts and nameless players here, without reading every guest. A new guest is in
-- neither index, so joining costs no more.
create index players_nameless on players (id) where deleted;
create index players_with_accounts on players (id) where handle is not null or linked;
