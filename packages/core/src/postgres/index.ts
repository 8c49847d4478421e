import { errorCode } from "../errors.ts";
import type { Exchanged, RemoteStore } from "../sync/remote.ts";

/** The part of a `pg` pool or client that is used. */
export interface PostgresClient {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
}

const UNDEFINED_FUNCTION = "42883";

// A writer holds its user's row until it commits, so positions become visible in order and no reader skips one.
const SCHEMA = `
select pg_advisory_xact_lock(hashtext('waymark schema'));
create table if not exists waymark_users (name text primary key, position bigint not null);
create table if not exists waymark_lines (
  name text, project text, log text, key text, position bigint not null, line text,
  primary key (name, project, log, key)
);
create index if not exists waymark_lines_by_position on waymark_lines (name, position);

create or replace function waymark_exchange_v1(who text, wanted text, after bigint, given json, most int)
returns json language plpgsql as $$
declare
  head bigint;
  news json;
  reached bigint;
begin
  if json_array_length(given) > 0 then
    insert into waymark_users values (who, 0) on conflict do nothing;
    select position into head from waymark_users where name = who for update;
    if head < after then return json_build_object('lines', '[]'::json, 'position', head); end if;
    insert into waymark_lines
      select distinct on (2, 3, 4) who, item->>'project', item->>'log', item->>'key', head + place, item->>'line'
      from json_array_elements(given) with ordinality as sent(item, place)
      order by 2, 3, 4, (item->>'line') is not null, place
    on conflict (name, project, log, key) do update set line = null, position = excluded.position
      where excluded.line is null and waymark_lines.line is not null;
    update waymark_users set position = head + json_array_length(given) where name = who;
  end if;
  select coalesce(max(position), 0) into head from waymark_users where name = who;
  select json_agg(json_build_object('project', project, 'log', log, 'key', key, 'line', line) order by position),
      case when count(*) = most then max(position) else head end
    into news, reached
    from (
      select * from waymark_lines
      where name = who and position > after and position <= head and project in (wanted, '')
      order by position limit most
    ) as page;
  return json_build_object('lines', coalesce(news, '[]'::json), 'position', reached);
end $$;
`;

/** A remote store in PostgreSQL. It makes its two tables and one function when they are first missed. */
export function postgresStore(client: PostgresClient): RemoteStore {
  return {
    async exchange({ user, project, after, lines, limit }) {
      const values = [user, project, after, JSON.stringify(lines), limit];
      const call = () => client.query("select waymark_exchange_v1($1, $2, $3, $4, $5) as answer", values);
      const { rows } = await call().catch(async (error) => {
        if (errorCode(error) !== UNDEFINED_FUNCTION) throw error;
        await client.query(SCHEMA);
        return call();
      });
      return (rows[0] as { answer: Exchanged }).answer;
    },
  };
}
