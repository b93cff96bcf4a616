models:
  - name: ods_members
    description: >-
      Every version of the members, deletes included, keyed by `id`.
      Each batch lists all the members, so one who is missing has left.
    data_tests: [strata.sound_history]
    columns: &members
      - {name: id, description: '{{ doc("loyalty_id") }}'}
      - {name: name, description: '{{ doc("loyalty_name") }}'}
      - {name: tier, description: '{{ doc("loyalty_tier") }}'}
      - &payload {name: payload, description: '{{ doc("strata_payload") }}'}
      - &compared {name: _compared, description: '{{ doc("strata_compared") }}'}
      - &content_hash {name: content_hash, description: '{{ doc("strata_content_hash") }}'}
      - &is_delete {name: is_delete, description: '{{ doc("strata_is_delete") }}'}
      - &fetched_at {name: fetched_at, description: '{{ doc("strata_fetched_at") }}'}
      - &load_id {name: _load_id, description: '{{ doc("strata_batch_id") }}'}
      - &version {name: _version, description: '{{ doc("strata_version") }}'}
      - &window {name: _window, description: '{{ doc("strata_batch_window") }}'}

  - name: ods_members_current
    description: The live members. One row for each `id`.
    columns: *members

  - name: ods_recharges
    description: >-
      Every version of the recharges, deletes included, keyed by `id`.
      A batch lists all the recharges paid in its window, so one that is missing there was removed.
    data_tests: [strata.sound_history]
    columns: &recharges
      - {name: id, description: '{{ doc("loyalty_id") }}'}
      - {name: member_id, description: '{{ doc("loyalty_member_id") }}'}
      - {name: amount, description: '{{ doc("loyalty_amount") }}'}
      - {name: paid_at, description: '{{ doc("loyalty_paid_at") }}'}
      - *payload
      - *compared
      - *content_hash
      - *is_delete
      - *fetched_at
      - *load_id
      - *version
      - *window

  - name: ods_recharges_current
    description: The live recharges. One row for each `id`.
    columns: *recharges

  - name: ods_payments
    description: >-
      Every version of the payments, deletes included, keyed by `id`.
      A batch lists only some payments, so only the API's own flag deletes one.
    data_tests: [strata.sound_history]
    columns: &payments
      - {name: id, description: '{{ doc("loyalty_id") }}'}
      - {name: member_id, description: '{{ doc("loyalty_member_id") }}'}
      - {name: amount, description: '{{ doc("loyalty_amount") }}'}
      - {name: paid_at, description: '{{ doc("loyalty_paid_at") }}'}
      - *payload
      - *compared
      - *content_hash
      - *is_delete
      - *fetched_at
      - *load_id
      - *version
      - *window

  - name: ods_payments_current
    description: The live payments. One row for each `id`.
    columns: *payments
