seeds:
  - name: tariffs
    description: The fare classes that the airline sells, which the source holds only as text on each segment.
    config:
      tags: [bookings]
      column_types: {comfort_rank: integer}
    columns:
      - {name: fare_conditions, description: '{{ doc("fare_conditions") }}'}
      - {name: comfort_rank, description: "The class's place from the plainest, which is 1."}
