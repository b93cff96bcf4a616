create temp macro pick(question, id, choices) as (list_extract(choices, 1 + roll(question, id, len(choices))));

create temp macro given_name(person) as (
    pick('given name', person, [
        'Aiko', 'Amir', 'Anna', 'Arjun', 'Boris', 'Chloé', 'Daniel', 'Deniz', 'Elena', 'Emre', 'Farida', 'Giorgi',
        'Hana', 'Ivan', 'Jia', 'Kenji', 'Leila', 'Maria', 'Minjun', 'Nino', 'Omar', 'Priya', 'Rustam', 'Sofia',
        'Timur', 'Wei', 'Yuna', 'Zoë'
    ])
);

-- The three people of a household share a family name and a country.
create temp macro family_name(person) as (
    pick('family name', person // 3, [
        'Aydın', 'Beridze', 'Chen', 'Costa', 'Demir', 'García', 'Haddad', 'Ito', 'Iyer', 'Karim', 'Kim', 'Koval',
        'Lim', 'Müller', 'Novak', 'O''Brien', 'Park', 'Patel', 'Petrenko', 'Sargsyan', 'Sato', 'Singh', 'Tan',
        'Wang', 'Yang', 'Zhou'
    ])
);

create temp macro passport(person) as (
    pick('country', person // 3, ['AE', 'AM', 'CN', 'GE', 'IN', 'JP', 'KR', 'RU', 'SG', 'TH', 'TR', 'UZ'])
    || ' ' || (1000000000000 + person)
);
