-- Days are numbered from 0, and times are seconds since the start date's midnight in UTC.

-- A number from 0 to sides - 1. It depends on nothing but the seed, the question and the id, so on no row order.
create temp macro roll(question, id, sides) as (
    (hash(xor(hash(id::bigint), hash(getvariable('seed') || question))) % sides::ubigint)::bigint
);

create temp macro chance(question, id, percentage) as (roll(question, id, 100000000) < percentage * 1000000);

create temp macro midnight(day_no) as (day_no::bigint * 86400);

-- The source is seen at two times: before this step, and after it.
create temp macro step_start() as (midnight(getvariable('first_day')));

create temp macro step_end() as (midnight(getvariable('last_day') + 1));

create temp macro moment(second_no) as (
    make_timestamptz(epoch_us(getvariable('start')) + (second_no * 1000000)::bigint)
);

create temp macro bilingual(en, ru) as ('{"en": "' || en || '", "ru": "' || ru || '"}');
