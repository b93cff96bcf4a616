{{ strata.payloads(['id', 'member_id', 'amount', 'paid_at']) }}
