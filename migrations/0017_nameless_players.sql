-- Queries leave nameless players out of retention, and find them here without reading the rest.
create index players_nameless on players (id) where deleted;
