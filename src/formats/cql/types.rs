//! Column types.

use std::fmt;
use std::rc::Rc;

use super::name::{identifier, string};

/// The type of a column, or of a part of one. A vector's number is its dimension.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Native(Native),
    List(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>, Box<Type>),
    Tuple(Vec<Type>),
    Vector(Box<Type>, u32),
    User(Rc<UserType>),
    Frozen(Box<Type>),
    /// A Java class, sized as a blob.
    Custom(String),
}

/// What `CREATE TYPE` defines: a name without its keyspace, and fields in their declared order.
#[derive(Debug, PartialEq)]
pub struct UserType {
    pub name: String,
    pub fields: Vec<(String, Type)>,
}

/// A built-in type that holds no other. `varchar` is read as `Text`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Native {
    Ascii,
    Bigint,
    Blob,
    Boolean,
    Counter,
    Date,
    Decimal,
    Double,
    Duration,
    Float,
    Inet,
    Int,
    Smallint,
    Text,
    Time,
    Timestamp,
    Timeuuid,
    Tinyint,
    Uuid,
    Varint,
}

impl Native {
    const NAMES: [(Self, &str); 21] = [
        (Self::Ascii, "ascii"),
        (Self::Bigint, "bigint"),
        (Self::Blob, "blob"),
        (Self::Boolean, "boolean"),
        (Self::Counter, "counter"),
        (Self::Date, "date"),
        (Self::Decimal, "decimal"),
        (Self::Double, "double"),
        (Self::Duration, "duration"),
        (Self::Float, "float"),
        (Self::Inet, "inet"),
        (Self::Int, "int"),
        (Self::Smallint, "smallint"),
        (Self::Text, "text"),
        (Self::Time, "time"),
        (Self::Timestamp, "timestamp"),
        (Self::Timeuuid, "timeuuid"),
        (Self::Tinyint, "tinyint"),
        (Self::Uuid, "uuid"),
        (Self::Varint, "varint"),
        (Self::Text, "varchar"),
    ];

    /// The CQL keyword, in lower case.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// The type for a keyword in any letter case. `None` for collections and user types.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES
            .iter()
            .find(|(_, known)| known.eq_ignore_ascii_case(name))
            .map(|(native, _)| *native)
    }

    /// The bytes in a value, where every value has the same number.
    pub fn width(self) -> Option<usize> {
        match self {
            Self::Boolean | Self::Tinyint => Some(1),
            Self::Smallint => Some(2),
            Self::Int | Self::Float | Self::Date => Some(4),
            Self::Bigint | Self::Double | Self::Timestamp | Self::Time => Some(8),
            Self::Uuid | Self::Timeuuid => Some(16),
            _ => None,
        }
    }
}

impl Type {
    /// `None` for any type that is not itself native, even `frozen<int>`.
    pub fn native(&self) -> Option<Native> {
        match self {
            Self::Native(native) => Some(*native),
            _ => None,
        }
    }

    /// Whether each element is a cell of its own.
    pub fn is_multi_cell(&self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_) | Self::Map(..) | Self::User(_))
    }

    /// Whether a value is stored with no length before it. Four types of one width have one all the
    /// same.
    pub fn is_fixed_length(&self) -> bool {
        match self {
            Self::Native(Native::Tinyint | Native::Smallint | Native::Date | Native::Time) => false,
            Self::Native(native) => native.width().is_some(),
            Self::Vector(inner, _) | Self::Frozen(inner) => inner.is_fixed_length(),
            _ => false,
        }
    }

    /// The types directly inside this one.
    pub fn parts(&self) -> Vec<&Type> {
        match self {
            Self::Native(_) | Self::Custom(_) => Vec::new(),
            Self::List(inner) | Self::Set(inner) | Self::Vector(inner, _) | Self::Frozen(inner) => {
                vec![inner]
            }
            Self::Map(key, value) => vec![key, value],
            Self::Tuple(parts) => parts.iter().collect(),
            Self::User(user) => user.fields.iter().map(|(_, kind)| kind).collect(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let family = match self {
            Self::Native(native) => return formatter.write_str(native.name()),
            Self::Custom(class) => return formatter.write_str(&string(class)),
            Self::User(user) => return formatter.write_str(&user.identifier()),
            Self::Vector(inner, dimension) => {
                return write!(formatter, "vector<{inner}, {dimension}>");
            }
            Self::List(_) => "list",
            Self::Set(_) => "set",
            Self::Map(..) => "map",
            Self::Tuple(_) => "tuple",
            Self::Frozen(_) => "frozen",
        };
        write!(
            formatter,
            "{family}<{}>",
            self.parts().iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
        )
    }
}

const RESERVED_TYPE_NAMES: [&str; 9] =
    ["bitstring", "byte", "complex", "enum", "interval", "macaddr", "count", "ttl", "key"];

impl UserType {
    /// The name as CQL spells it, quoted also where it is reserved for a built-in type.
    pub fn identifier(&self) -> String {
        let is_reserved = Native::named(&self.name).is_some()
            || RESERVED_TYPE_NAMES.contains(&self.name.as_str());
        if is_reserved && !self.name.contains(char::is_uppercase) {
            format!("\"{}\"", self.name)
        } else {
            identifier(&self.name)
        }
    }
}
