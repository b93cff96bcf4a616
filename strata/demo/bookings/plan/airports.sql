-- None of these zones has daylight saving time, so one offset turns UTC into local time.
create temp table airports as
select
    t.*,
    row_number() over (order by t.code) - 1 as airport_no
from (
    values
    ('BKK', 'Suvarnabhumi', 'Суварнабхуми', 'Bangkok', 'Бангкок', 'TH', 100.75, 13.69, 'Asia/Bangkok', 7),
    ('DEL', 'Indira Gandhi', 'Индира Ганди', 'Delhi', 'Дели', 'IN', 77.11, 28.56, 'Asia/Kolkata', 5.5),
    ('DXB', 'Dubai', 'Дубай', 'Dubai', 'Дубай', 'AE', 55.36, 25.25, 'Asia/Dubai', 4),
    ('EVN', 'Zvartnots', 'Звартноц', 'Yerevan', 'Ереван', 'AM', 44.39, 40.15, 'Asia/Yerevan', 4),
    ('HND', 'Haneda', 'Ханэда', 'Tokyo', 'Токио', 'JP', 139.78, 35.55, 'Asia/Tokyo', 9),
    ('ICN', 'Incheon', 'Инчхон', 'Seoul', 'Сеул', 'KR', 126.44, 37.46, 'Asia/Seoul', 9),
    ('IST', 'Istanbul', 'Стамбул', 'Istanbul', 'Стамбул', 'TR', 28.74, 41.26, 'Europe/Istanbul', 3),
    ('KIX', 'Kansai', 'Кансай', 'Osaka', 'Осака', 'JP', 135.24, 34.43, 'Asia/Tokyo', 9),
    ('LED', 'Pulkovo', 'Пулково', 'Saint Petersburg', 'Санкт-Петербург', 'RU', 30.26, 59.81, 'Europe/Moscow', 3),
    ('MAA', 'Chennai', 'Ченнаи', 'Chennai', 'Ченнаи', 'IN', 80.17, 12.99, 'Asia/Kolkata', 5.5),
    ('OVB', 'Tolmachevo', 'Толмачёво', 'Novosibirsk', 'Новосибирск', 'RU', 82.65, 55.01, 'Asia/Novosibirsk', 7),
    ('PEK', 'Capital', 'Шоуду', 'Beijing', 'Пекин', 'CN', 116.59, 40.08, 'Asia/Shanghai', 8),
    ('PVG', 'Pudong', 'Пудун', 'Shanghai', 'Шанхай', 'CN', 121.81, 31.14, 'Asia/Shanghai', 8),
    ('SIN', 'Changi', 'Чанги', 'Singapore', 'Сингапур', 'SG', 103.99, 1.36, 'Asia/Singapore', 8),
    ('SVO', 'Sheremetyevo', 'Шереметьево', 'Moscow', 'Москва', 'RU', 37.41, 55.97, 'Europe/Moscow', 3),
    ('TAS', 'Tashkent', 'Ташкент', 'Tashkent', 'Ташкент', 'UZ', 69.28, 41.26, 'Asia/Tashkent', 5),
    ('TBS', 'Tbilisi', 'Тбилиси', 'Tbilisi', 'Тбилиси', 'GE', 44.95, 41.67, 'Asia/Tbilisi', 4)
) as t (code, name_en, name_ru, city_en, city_ru, country_code, longitude, latitude, timezone, utc_hours);

create temp table countries as
select t.*
from (
    values
    ('AE', 'United Arab Emirates', 'ОАЭ'),
    ('AM', 'Armenia', 'Армения'),
    ('CN', 'China', 'Китай'),
    ('GE', 'Georgia', 'Грузия'),
    ('IN', 'India', 'Индия'),
    ('JP', 'Japan', 'Япония'),
    ('KR', 'South Korea', 'Южная Корея'),
    ('RU', 'Russia', 'Россия'),
    ('SG', 'Singapore', 'Сингапур'),
    ('TH', 'Thailand', 'Таиланд'),
    ('TR', 'Türkiye', 'Турция'),
    ('UZ', 'Uzbekistan', 'Узбекистан')
) as t (country_code, name_en, name_ru);

create temp table new_airports_data as
select
    a.code as airport_code,
    a.timezone,
    bilingual(a.name_en, a.name_ru) as airport_name,
    bilingual(a.city_en, a.city_ru) as city,
    bilingual(c.name_en, c.name_ru) as country,
    '(' || a.longitude::double || ',' || a.latitude::double || ')' as coordinates
from airports as a
inner join countries as c on a.country_code = c.country_code
order by a.code;
