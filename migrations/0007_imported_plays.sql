-- Whether a play came from `import-plays`. Only such a play may be replaced by a later import.
alter table completions add column imported boolean not null default false;

-- Release 0.1 did not record it, but its imports gave a play no length and no moves.
update completions c set imported = true
from plays p
where p.id = c.play_id and p.started_at = c.finished_at and c.kind = 'daily'
  and not exists (select from moves where play_id = p.id);

-- An imported play was scored by the revision that was live at the import, but was not played
-- under it. A view's columns cannot change, so a new one tells such plays apart.
create or replace view analytics.completions as
select c.play_id, c.player_id, c.game, c.puzzle_id, p.variant, p.subvariant, c.date, c.kind,
       c.solved, c.finished_at, c.revision_id as revision,
       coalesce(t.deeds || c.deeds, c.deeds) as deeds, c.imported
from completions c
left join puzzles p on p.id = c.puzzle_id
left join transient_deeds t using (play_id)
where c.kind in ('daily', 'archive') and not c.voided and not p.voided;
