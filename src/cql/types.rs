//! Column types.

use std::fmt;
use std::rc::Rc;

use super::name::{identifier, string};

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

#[derive(Debug, PartialEq)]
pub struct UserType {
    pub name: String,
    pub fields: Vec<(String, Type)>,
}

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
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Type {
    pub fn native(&self) -> Option<Native> {
        match self {
            Self::Native(native) => Some(*native),
            _ => None,
        }
    }

    /// The types directly inside this one.
    pub fn parts(&self) -> Vec<&Type> {
        match self {
            Self::Native(_) | Self::Custom(_) => Vec::new(),
            Self::List(inner) | Self::Set(inner) | Self::Vector(inner, _) | Self::Frozen(inner) => vec![inner],
            Self::Map(key, value) => vec![key, value],
            Self::Tuple(parts) => parts.iter().collect(),
            Self::User(user) => user.fields.iter().map(|(_, kind)| kind).collect(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let family = match self {
            Self::Native(native) => return formatter.write_str(&native.name()),
            Self::Custom(class) => return formatter.write_str(&string(class)),
            Self::User(user) => return formatter.write_str(&user.identifier()),
            Self::Vector(inner, dimension) => return write!(formatter, "vector<{inner}, {dimension}>"),
            Self::List(_) => "list",
            Self::Set(_) => "set",
            Self::Map(..) => "map",
            Self::Tuple(_) => "tuple",
            Self::Frozen(_) => "frozen",
        };
        write!(formatter, "{family}<{}>", self.parts().iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
    }
}

impl UserType {
    pub fn identifier(&self) -> String {
        identifier(&self.name)
    }
}
