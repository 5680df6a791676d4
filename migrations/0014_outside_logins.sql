-- `linked` is true once the player has signed in through the publisher, by their outside key. They
-- then have an account, though it has no handle or password. The other two columns hold what the
-- publisher said at the latest sign-in, and when that lapses.
alter table players
    add column linked boolean not null default false,
    add column entitlements text[] not null default '{}',
    add column entitled_until timestamptz;
