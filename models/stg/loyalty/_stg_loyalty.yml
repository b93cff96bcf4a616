models:
  - name: stg_members
    description: The members that the loyalty API returned, as landed by `strata land members`.
    data_tests: [strata.landed_as_counted]
    columns:
      - {name: id, description: '{{ doc("loyalty_id") }}'}
      - {name: name, description: '{{ doc("loyalty_name") }}'}
      - {name: tier, description: '{{ doc("loyalty_tier") }}'}
      - &is_delete {name: is_delete, description: '{{ doc("strata_delete_flag") }}'}
      - &payload {name: payload, description: '{{ doc("strata_payload") }}'}
      - &compared {name: _compared, description: '{{ doc("strata_compared") }}'}
      - &position {name: _position, description: '{{ doc("strata_position") }}'}
      - &event_ts {name: event_ts, description: '{{ doc("strata_batch_event_ts") }}'}
      - &load_ts {name: _load_ts, description: '{{ doc("strata_load_ts") }}'}
      - &load_id {name: _load_id, description: '{{ doc("strata_batch_id") }}'}

  - name: stg_recharges
    description: The recharges that the loyalty API returned, as landed by `strata land recharges`.
    data_tests: [strata.landed_as_counted]
    columns:
      - {name: id, description: '{{ doc("loyalty_id") }}'}
      - {name: member_id, description: '{{ doc("loyalty_member_id") }}'}
      - {name: amount, description: '{{ doc("loyalty_amount") }}'}
      - {name: paid_at, description: '{{ doc("loyalty_paid_at") }}'}
      - *is_delete
      - *payload
      - *compared
      - *position
      - *event_ts
      - *load_ts
      - *load_id

  - name: stg_payments
    description: The payments that the loyalty API returned, as landed by `strata land payments`.
    data_tests: [strata.landed_as_counted]
    columns:
      - {name: id, description: '{{ doc("loyalty_id") }}'}
      - {name: member_id, description: '{{ doc("loyalty_member_id") }}'}
      - {name: amount, description: '{{ doc("loyalty_amount") }}'}
      - {name: paid_at, description: '{{ doc("loyalty_paid_at") }}'}
      - *is_delete
      - *payload
      - *compared
      - *position
      - *event_ts
      - *load_ts
      - *load_id
