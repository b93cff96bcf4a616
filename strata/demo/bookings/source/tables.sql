create schema bookings;

create table bookings.airplanes_data (
    airplane_code char(3) not null,
    model jsonb not null,
    range integer not null,
    speed integer not null
);

create table bookings.airports_data (
    airport_code char(3) not null,
    airport_name jsonb not null,
    city jsonb not null,
    country jsonb not null,
    coordinates point not null,
    timezone text not null
);

create table bookings.seats (
    airplane_code char(3) not null,
    seat_no text not null,
    fare_conditions text not null
);

create table bookings.routes (
    route_no text not null,
    validity tstzrange not null,
    departure_airport char(3) not null,
    arrival_airport char(3) not null,
    airplane_code char(3) not null,
    days_of_week integer[] not null,
    scheduled_time time not null,
    duration interval not null
);

create table bookings.flights (
    flight_id integer not null,
    route_no text not null,
    status text not null,
    scheduled_departure timestamptz not null,
    scheduled_arrival timestamptz not null,
    actual_departure timestamptz,
    actual_arrival timestamptz
);

create table bookings.bookings (
    book_ref char(6) not null,
    book_date timestamptz not null,
    total_amount numeric(10, 2) not null
);

create table bookings.tickets (
    ticket_no text not null,
    book_ref char(6) not null,
    passenger_id text not null,
    passenger_name text not null,
    outbound boolean not null
);

create table bookings.segments (
    ticket_no text not null,
    flight_id integer not null,
    fare_conditions text not null,
    price numeric(10, 2) not null
);

create table bookings.boarding_passes (
    ticket_no text not null,
    flight_id integer not null,
    seat_no text not null,
    boarding_no integer,
    boarding_time timestamptz
);
