seeds:
  - name: payment_types
    description: The names of the payment codes in `stg.trips`, as the New York City Taxi and Limousine Commission uses them.
    config:
      column_types: {payment_type_id: integer, payment_type: text}
    columns:
      - {name: payment_type_id, description: The code that a trip holds.}
      - {name: payment_type, description: What the code means.}
