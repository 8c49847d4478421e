// A writer holds a lock on its user until it commits, so positions become visible in order and no reader skips one.
// Each write also gets a random stamp. A database that was restored, or a standby that took over, gives the same
// positions to other writes, and the stamp is how a replica notices.

/** The SQL that makes the store's tables and functions. Running it again changes nothing. */
export const POSTGRES_SCHEMA = `
select pg_advisory_xact_lock(hashtext('waymark schema'));
create table if not exists waymark_users (name text primary key, position bigint not null);
create table if not exists waymark_lines (
  name text, project text, log text, key text, position bigint not null, line text,
  primary key (name, project, log, key)
);
create index if not exists waymark_lines_by_position on waymark_lines (name, position);
create table if not exists waymark_writes (name text, position bigint, stamp text not null, primary key (name, position));
create table if not exists waymark_erased (key text primary key, at text collate "C" not null);

create or replace function waymark_erase_v2(who text, who_key text, known text)
returns text language plpgsql as $$
declare
  moment text := coalesce(known, to_char(clock_timestamp() at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'));
begin
  perform pg_advisory_xact_lock(hashtext('waymark user'), hashtext(who));
  delete from waymark_users where name = who;
  delete from waymark_lines where name = who;
  delete from waymark_writes where name = who;
  insert into waymark_erased values (who_key, moment) on conflict (key) do update set at = excluded.at;
  return moment;
end $$;

create or replace function waymark_exchange_v2(
  who text, who_key text, wanted text, after bigint, after_stamp text, known_erasure text, given json, most int
) returns json language plpgsql as $$
declare
  head bigint;
  erasure text;
  news json;
  reached bigint;
begin
  perform pg_advisory_xact_lock(hashtext('waymark user'), hashtext(who));
  select at into erasure from waymark_erased where key = who_key;
  -- A backup from before an erasure has brought the user back.
  if known_erasure collate "C" > coalesce(erasure, '') then erasure := waymark_erase_v2(who, who_key, known_erasure); end if;
  if erasure is distinct from known_erasure then
    return json_build_object('lines', '[]'::json, 'position', 0, 'erasedAt', erasure);
  end if;

  select position into head from waymark_users where name = who for update;
  head := coalesce(head, 0);
  if head < after or after > 0 and after_stamp is distinct from
    (select stamp from waymark_writes where name = who and position >= after order by position limit 1)
  then
    return json_build_object('lines', '[]'::json, 'position', 0);
  end if;

  if json_array_length(given) > 0 then
    -- Stamps of rows that were dropped by hand must not vouch for new ones.
    delete from waymark_writes where name = who and position > head;
    insert into waymark_lines
      select distinct on (2, 3, 4) who, item->>'project', item->>'log', item->>'key', head + place, item->>'line'
      from json_array_elements(given) with ordinality as sent(item, place)
      order by 2, 3, 4, (item->>'line') is not null, place
    on conflict (name, project, log, key) do update set line = null, position = excluded.position
      where excluded.line is null and waymark_lines.line is not null;
    head := head + json_array_length(given);
    insert into waymark_users values (who, head) on conflict (name) do update set position = excluded.position;
    insert into waymark_writes values (who, head, md5(random()::text || clock_timestamp()::text));
  end if;

  select json_agg(json_build_object('project', project, 'log', log, 'key', key, 'line', line) order by position),
      case when count(*) = most then max(position) else head end
    into news, reached
    from (
      select * from waymark_lines
      where name = who and position > after and position <= head and project in (wanted, '')
      order by position limit most
    ) as page;
  return json_build_object(
    'lines', coalesce(news, '[]'::json),
    'position', reached,
    'stamp', (select stamp from waymark_writes where name = who and position >= reached order by position limit 1)
  );
end $$;
`;
