-- Most of a receipt is names and titles, which are the same in many others. They are stored once,
-- as a template, and a completion keeps only the numbers and texts that fill it in.
-- _catalog/plays/packing.py describes the format. A template is never changed or removed.
create table receipt_templates (
    -- Not unique, so that two commits which add the same template never wait for each other.
    hash     bigint not null,
    template text not null
);
create index on receipt_templates (hash);

-- Release 0.1 stored each receipt whole, and those stay as they are.
alter table completions
    alter receipt drop not null,
    add column receipt_template bigint,
    add column receipt_numbers bytea,
    add column receipt_texts text;
