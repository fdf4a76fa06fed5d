//! Example values, so that the generated insert and read run as they stand.

use crate::formats::cql::name::identifier;
use crate::formats::cql::types::{Native, Type};

/// 2027-05-19 09:41:07 UTC, in seconds since 1970: when the example row is written.
pub const EXAMPLE_TIME: i64 = 1_810_719_667;

/// A CQL literal of this type, with one element in any list, set or map.
pub fn example(kind: &Type) -> String {
    let parts = || kind.parts().into_iter().map(example).collect::<Vec<_>>();
    match kind {
        Type::Native(native) => native_example(*native).to_owned(),
        Type::Custom(_) => "0x00".to_owned(),
        Type::Frozen(inner) => example(inner),
        Type::List(inner) => format!("[{}]", example(inner)),
        Type::Set(_) | Type::Map(..) => format!("{{{}}}", parts().join(": ")),
        Type::Tuple(_) => format!("({})", parts().join(", ")),
        Type::Vector(inner, dimension) => {
            format!("[{}]", vec![example(inner); *dimension as usize].join(", "))
        }
        Type::User(user) => {
            let fields = user
                .fields
                .iter()
                .map(|(name, kind)| format!("{}: {}", identifier(name), example(kind)));
            format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
        }
    }
}

fn native_example(native: Native) -> &'static str {
    match native {
        Native::Ascii | Native::Text => "'example'",
        Native::Blob => "0x00",
        Native::Boolean => "true",
        Native::Date => "'2027-05-19'",
        Native::Decimal | Native::Double | Native::Float => "1.5",
        Native::Duration => "1h",
        Native::Inet => "'192.0.2.1'",
        Native::Time => "'09:41:07'",
        Native::Timestamp => "'2027-05-19 09:41:07+0000'",
        Native::Timeuuid => "54e5fb80-7238-11f2-8000-0123456789ab",
        Native::Uuid => "5b6962dd-3f90-4c93-8f61-eabfa4a803e2",
        Native::Bigint
        | Native::Counter
        | Native::Int
        | Native::Smallint
        | Native::Tinyint
        | Native::Varint => "1",
    }
}
