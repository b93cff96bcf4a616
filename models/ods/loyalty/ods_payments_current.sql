{{ strata.current_rows(ref('ods_payments')) }}
