-- A name as a search compares it. Unicode does not count a stroke, as in Ł, as an accent, so such
-- letters are listed. So are capitals, since the database's locale may know only ASCII's.
drop index players_folded_id_idx, players_split_part_id_idx;

create or replace function folded(name text) returns text
language sql immutable strict parallel safe return case
-- Most names are ASCII, and `translate` would look for each of their letters in all of its list.
when octet_length(name) = length(name) then lower(name collate "C") else translate(
    replace(replace(replace(replace(
        translate(
            lower(regexp_replace(normalize(name, nfkd), '[\u0300-\u036f]', '', 'g') collate "C"),
            'ÆŒÞẞ', 'æœþß'
        ),
        'æ', 'ae'), 'œ', 'oe'), 'þ', 'th'), 'ß', 'ss'),
    'ØøĐđĦħŁłŦŧƀɃƁɓƇƈƊɗƑƒƓɠƗɨƘƙƚȽƝɲƤƥƬƭƲʋƳƴƵƶǤǥȤȥȺ'
        || 'ⱥȻȼɆɇɈɉɌɍɎɏÐðıŊŋƏə’ʼʻ'
        || 'ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩЂЄЅІЈЉЊЋЏАБВГДЕЖЗИКЛМ'
        || 'НОПРСТУФХЦЧШЩЪЫЬЭЮЯҐҒҔҖҘҚҜҞҠҢҤҦҨҪҬҮҰҲҴҶҸҺҼҾӀӃ'
        || 'ӅӇӉӋӍӔӘӠӨԱԲԳԴԵԶԷԸԹԺԻԼԽԾԿՀՁՂՃՄՅՆՇՈՉՊՋՌՍՎՏՐՑՒՓՔ'
        || 'ՕՖς',
    'ooddhhllttbbbbccddffggiikkllnnppttvvyyzzggzza'
        || 'acceejjrryyddinnee'''''''
        || 'αβγδεζηθικλμνξοπρστυφχψωђєѕіјљњћџабвгдежзиклм'
        || 'нопрстуфхцчшщъыьэюяґғҕҗҙқҝҟҡңҥҧҩҫҭүұҳҵҷҹһҽҿӏӄ'
        || 'ӆӈӊӌӎӕәӡөաբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփք'
        || 'օֆσ'
) end;

create index on players ((folded(name) collate "C"), id) where not hidden and not private;
create index on players ((split_part(folded(name), ' ', -1) collate "C"), id)
    where not hidden and not private;

-- Release 0.1 allowed any number of combining marks on a letter, and a pile of them draws over the
-- page. Keep the first four. PostgreSQL has no class for marks, so these are the general ones, and
-- those of Cyrillic, Hebrew, Arabic, Thai and Lao, each with any invisible characters after it.
do $$
declare
    mark constant text := '(?:[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f'
        '\u0483-\u0489\u0591-\u05bd\u0610-\u061a\u064b-\u065f\u06d6-\u06dc'
        '\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u0eb1\u0eb4-\u0ebc\u0ec8-\u0ecd][\u200b-\u200f\u2060]*)';
    pile constant text := '(' || mark || '{4})' || mark || '+';
begin
    update players set name = regexp_replace(name, pile, '\1', 'g') where name ~ pile;
    update clubs set name = regexp_replace(name, pile, '\1', 'g') where name ~ pile;
    update club_boards set name = regexp_replace(name, pile, '\1', 'g') where name ~ pile;
end
$$;
