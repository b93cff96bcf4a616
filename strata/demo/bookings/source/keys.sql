set local maintenance_work_mem = '256MB';

alter table bookings.airplanes_data add primary key (airplane_code);
alter table bookings.airports_data add primary key (airport_code);
alter table bookings.seats add primary key (airplane_code, seat_no);
alter table bookings.routes add primary key (route_no, validity);
alter table bookings.flights add primary key (flight_id);
alter table bookings.bookings add primary key (book_ref);
alter table bookings.tickets add primary key (ticket_no);
alter table bookings.segments add primary key (ticket_no, flight_id);
alter table bookings.boarding_passes add primary key (ticket_no, flight_id);

-- Lets a cancellation find its tickets without reading them all.
create index tickets_book_ref on bookings.tickets (book_ref);
