-- Where an administrator migrates, a service's role was granted only the tables of release 0.1.
do $$
declare
  service text;
begin
  for service in
    select case when grantee = 0 then 'public' else grantee::regrole::text end from pg_class, aclexplode(relacl)
    where pg_class.oid = 'quadrille.states'::regclass and privilege_type = 'INSERT' and grantee <> relowner
  loop
    execute format(
      'grant select, insert, update, delete on quadrille.recoveries, quadrille.positions, quadrille.plan_parts, quadrille.plans to %s',
      service
    );
  end loop;
end $$;
